import { writeFileSync } from "node:fs";
import { BINARY_MODULE, compileKernel } from "./kernel";

writeFileSync(BINARY_MODULE, await compileKernel());
