import type { Detection } from "../detector/detector";
import { Driver } from "./driver";
import { KernelPairs } from "./kernel-pairs";
import { KernelSync } from "./kernel-sync";

/** Lets the kernel take a detector's busy syncs and steps. */
export function attachKernel({ colliders, syncer, stepper }: Detection): void {
  const driver = new Driver(colliders);
  stepper.finder = new KernelPairs(stepper, driver);
  syncer.bulk = new KernelSync(colliders, driver);
}
