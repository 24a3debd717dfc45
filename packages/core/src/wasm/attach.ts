import type { Detection } from "../detector/detector";
import { Driver } from "./driver";
import { KernelStep } from "./kernel-step";
import { KernelSync } from "./kernel-sync";

/** Lets the kernel take a detector's busy syncs and steps. */
export function attachKernel({ colliders, syncer, stepper }: Detection): void {
  const driver = new Driver(colliders);
  stepper.kernel = new KernelStep(stepper, driver);
  syncer.bulk = new KernelSync(colliders, driver, stepper.continuous.paths.poses);
}
