// Finds a layer among a map's groups.

import type { Point } from "hitmask/core";
import { checkLimit, show, showSome } from "../errors";
import { MAX_DEPTH } from "../limits";
import { type Fields, isSameName, toNumber } from "../text/fields";

const USABLE_TYPES = ["tilelayer", "objectgroup"];

export interface Layer {
  /** NaN in a map from before Tiled 1.2. */
  id: number;
  name: string;
  /** The names of its groups and its own, joined by slashes. */
  path: string;
  type: string;
  /** In pixels, with those of its groups. */
  offset: Point;
  fields: Fields;
}

/** `wanted` is a layer's id, its path, or its name where no other has that name. A tile layer beats an object layer. */
export function findLayer(map: Fields, wanted: string | number): Layer {
  const layers = listLayers(map, undefined, 0);
  const matches =
    typeof wanted === "number"
      ? [layers.filter(({ id }) => id === wanted)]
      : [layers.filter(({ path }) => isSameName(path, wanted)), layers.filter(({ name }) => isSameName(name, wanted))];
  const ranked = USABLE_TYPES.flatMap((usable) => matches.map((some) => some.filter(({ type }) => type === usable)));
  const found = ranked.find((some) => some.length > 0) ?? [];
  if (found.length === 1) return found[0];

  const called = typeof wanted === "number" ? `with the id ${wanted}` : `named ${show(wanted)}`;
  if (found.length > 1) {
    throw new Error(`Several layers are ${called}: ${listOf(found)}. Give an id or a whole path, or rename one.`);
  }
  const other = matches.flat().at(0);
  const finding = other
    ? `The layer ${show(other.path)} is of the type ${show(other.type)}, and has no tiles or objects.`
    : `The map has no layer ${called}.`;
  const usable = layers.filter(({ type }) => USABLE_TYPES.includes(type));
  const choices = usable.length > 0 ? `Its tile and object layers are ${listOf(usable)}.` : "It has no tile layers.";
  throw new Error(`${finding} ${choices}`);
}

function listOf(layers: Layer[]): string {
  return showSome(layers, ({ id, path }) => (Number.isNaN(id) ? show(path) : `${show(path)} (id ${id})`));
}

function listLayers(parent: Fields, group: Layer | undefined, depth: number): Layer[] {
  checkLimit(depth, MAX_DEPTH, "groups within groups");
  return parent.children("layers", "Layer").flatMap((entry) => {
    const name = entry.text("name", "");
    const fields = entry.called(`Layer ${show(name)}`);
    const layer: Layer = {
      id: toNumber(fields.get("id")),
      name,
      path: group ? `${group.path}/${name}` : name,
      type: fields.text("type", "tilelayer"),
      offset: {
        x: (group?.offset.x ?? 0) + fields.number("offsetx", 0),
        y: (group?.offset.y ?? 0) + fields.number("offsety", 0),
      },
      fields,
    };
    return layer.type === "group" ? [layer, ...listLayers(fields, layer, depth + 1)] : [layer];
  });
}
