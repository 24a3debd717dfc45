import { complaint } from "../check";

export function checkBoolean(name: string, value: boolean): void {
  if (typeof value !== "boolean") throw new TypeError(complaint(name, value, "true or false"));
}
