export { dialectOf } from "../language/dialect.ts";
