import { once } from "node:events";
import { existsSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { refuse } from "../scenario/failure.ts";
import { parseWhole } from "../scenario/typed-values.ts";
import { parsed } from "./setting-options.ts";

const LOOPBACK = "127.0.0.1";

/** Drafts are stored by address, so the page should come up at the same one each time. */
const USUAL_PORT = 4256;

export const USUAL_ADDRESS = `http://${LOOPBACK}:${USUAL_PORT}/`;

/** The same from src/cli/ and from dist/cli/. */
const SITE = fileURLToPath(new URL("../../dist/page/", import.meta.url));

function parsePort(text: string): number {
  const port = parseWhole(text, 0);
  return port <= 65535 ? port : refuse("option", "The highest port is 65535");
}

async function serve(options: { port?: number; open: boolean }): Promise<void> {
  if (!existsSync(SITE)) refuse("missing-file", "The page is not built. Run `npm run build` first.");
  const [{ createServer }, { default: sirv }] = await Promise.all([import("node:http"), import("sirv")]);
  // Lists the site's files once, and answers for no other path.
  const server = createServer(sirv(SITE, { etag: true, maxAge: 0 }));
  const listen = (port: number) => once(server.listen(port, LOOPBACK), "listening");
  await listen(options.port ?? USUAL_PORT).catch((error: Error) =>
    options.port === undefined ? listen(0) : refuse("option", `Port ${options.port} cannot be used: ${error.message}`),
  );
  const address = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  console.log(`Haloscope is at ${address} (Ctrl+C stops it)`);
  if (options.open) await openBrowser(address);
}

/** Where there is no browser, the printed address is enough. */
async function openBrowser(address: string): Promise<void> {
  const { default: open } = await import("open");
  const browser = await open(address).catch(() => undefined);
  browser?.on("error", () => {});
}

export function addServeCommand(program: Command): void {
  program
    .command("serve", { isDefault: true })
    .description("serve the page on loopback (the default command)")
    .option("--port <N>", `the port; 0 takes any free one (default: ${USUAL_PORT} if it is free)`, parsed(parsePort))
    .option("--no-open", "do not open a browser")
    .allowExcessArguments()
    .action((options: Parameters<typeof serve>[0], command: Command) => {
      const [word] = command.args;
      if (word) command.error(`error: unknown command '${word}'. To run a program: haloscope run FILE`);
      return serve(options);
    });
}
