// Custom properties, with the types that they have in the editor.

import { checkLimit, show } from "../errors";
import { MAX_DEPTH } from "../limits";
import { Fields, isRecord } from "../text/fields";

/** They are a list with names and types. Before Tiled 1.2, and among a class's members in JSON, they are an object. */
export function propertiesOf(owner: Fields, key = "properties", depth = 0): Record<string, unknown> {
  const entries = isRecord(owner.get(key))
    ? owner
        .child(key)
        .entries()
        .map(([name, value]) => new Fields({ name, value }, owner.label))
    : owner.children(key, `${owner.label}, property`);
  return Object.fromEntries(
    entries.map((entry) => {
      const name = entry.text("name");
      return [name, typedValue(entry.called(`${owner.label}, property ${show(name)}`), depth)];
    }),
  );
}

/** The class is called `type` in every version but 1.9. */
export function classOf(owner: Fields): string {
  return owner.text("class", "") || owner.text("type", "");
}

function typedValue(property: Fields, depth: number): unknown {
  checkLimit(depth, MAX_DEPTH, "properties within properties");
  const type = property.text("type", "string");
  const value = property.get("value");
  if (type === "bool") return property.flag("value");
  if (type === "int" || type === "float" || type === "object") return Number(property.text("value", "0"));
  if (type === "class" || isRecord(value)) return propertiesOf(property, "value", depth + 1);
  if (type !== "list") return value ?? "";
  return property.children("value", `${property.label}, item`).map((item) => typedValue(item, depth + 1));
}
