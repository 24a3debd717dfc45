// Finds a layer among a map's groups.

import type { Point } from "hitmask/core";
import { checkLimit, show, showSome } from "../errors";
import { MAX_GROUP_DEPTH } from "../limits";
import type { Fields } from "../text/fields";

export interface Layer {
  name: string;
  /** The names of its groups and its own, joined by slashes. */
  path: string;
  type: string;
  /** In pixels, with those of its groups. */
  offset: Point;
  fields: Fields;
}

/** `wanted` is a tile layer's path, or its name where no other has that name. */
export function findTileLayer(map: Fields, wanted: string): Layer {
  const layers = listLayers(map, undefined, 0);
  const tileLayers = layers.filter(({ type }) => type === "tilelayer");
  const isWanted = (text: string): boolean => text.normalize() === wanted.normalize();
  const byPath = tileLayers.filter(({ path }) => isWanted(path));
  const found = byPath.length > 0 ? byPath : tileLayers.filter(({ name }) => isWanted(name));
  if (found.length === 1) return found[0];

  const pathsOf = (some: Layer[]): string => showSome(some.map(({ path }) => path));
  if (found.length > 1) {
    throw new Error(`Several layers are named ${show(wanted)}: ${pathsOf(found)}. Give a whole path, or rename one.`);
  }
  const other = layers.find(({ name, path }) => isWanted(name) || isWanted(path));
  const finding = other
    ? `The layer ${show(wanted)} is of the type ${show(other.type)}, and has no tiles.`
    : `The map has no layer named ${show(wanted)}.`;
  const choices = tileLayers.length > 0 ? `Its tile layers are ${pathsOf(tileLayers)}.` : "It has no tile layers.";
  throw new Error(`${finding} ${choices}`);
}

function listLayers(parent: Fields, group: Layer | undefined, depth: number): Layer[] {
  checkLimit(depth, MAX_GROUP_DEPTH, "groups within groups");
  return parent.children("layers", "Layer").flatMap((entry) => {
    const name = entry.text("name", "");
    const fields = entry.called(`Layer ${show(name)}`);
    const layer: Layer = {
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
