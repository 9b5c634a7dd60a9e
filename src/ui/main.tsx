import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./base.css";
import "./controls/controls.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./App.tsx";
import { listenForClicker } from "./present/clicker.ts";
import { followAddress } from "./session/address.ts";
import { EMBEDDED } from "./session/display-store.ts";
import { acceptDrops } from "./session/open-files.ts";
import "./narrow.css";

listenForClicker();
if (!EMBEDDED) acceptDrops();
void followAddress().then(() =>
  createRoot(document.getElementById("root")!).render(
    <StrictMode>
      <App />
    </StrictMode>,
  ),
);
