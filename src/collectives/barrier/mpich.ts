import { baseline } from "../algorithm.ts";
import { dissemination } from "./dissemination.ts";

export const mpich = baseline("mpich", "MPICH today: dissemination.", () => dissemination);
