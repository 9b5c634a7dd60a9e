import { Moon, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../controls/IconButton.tsx";
import { useTheme } from "../theme/theme-store.ts";
import { ExamplePicker } from "./ExamplePicker.tsx";
import { ModeSwitch } from "./ModeSwitch.tsx";
import { Share } from "./Share.tsx";
import "./header.css";

export function Header(): ReactNode {
  const { theme, toggle } = useTheme();
  return (
    <header className="header">
      <h1>
        <img src="icon.svg" alt="" />
        Haloscope
      </h1>
      <ModeSwitch />
      <ExamplePicker />
      <span className="push" />
      <Share />
      <IconButton
        icon={theme === "dark" ? Sun : Moon}
        label={theme === "dark" ? "Light theme" : "Dark theme"}
        onClick={toggle}
      />
    </header>
  );
}
