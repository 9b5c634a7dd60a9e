export { concurrent } from "./concurrent.ts";
export { sequential } from "./sequential.ts";
