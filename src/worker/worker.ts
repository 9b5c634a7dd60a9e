import { expose } from "comlink";
import { createHost } from "./host.ts";
import { TASKS } from "./tasks.ts";

expose(createHost(TASKS));
