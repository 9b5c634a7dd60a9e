import type { Setting } from "../../scenario/setting.ts";

export interface SettingProps {
  readonly setting: Setting;
  readonly onChange: (change: Partial<Setting>) => void;
}
