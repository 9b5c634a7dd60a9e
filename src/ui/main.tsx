import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./base.css";
import "./controls/controls.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./App.tsx";
import { followAddress } from "./session/address.ts";
import { acceptDrops } from "./session/open-files.ts";

acceptDrops();
void followAddress().then(() =>
  createRoot(document.getElementById("root")!).render(
    <StrictMode>
      <App />
    </StrictMode>,
  ),
);
