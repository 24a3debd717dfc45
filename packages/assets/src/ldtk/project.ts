// Finds a level of an LDtk project, and a layer of that level.

import { show, showSome } from "../errors";
import { withNeighbour } from "../files/neighbours";
import type { LayerRequest } from "../level/request";
import { parseDocument } from "../text/document";
import { Fields, isRecord, isSameName } from "../text/fields";

interface Level {
  name: string;
  /** With its world's name and a slash before it, in a project of several worlds. */
  path: string;
  fields: Fields;
}

/** A project, or the file of one of its levels. */
export function isLdtk(document: unknown): boolean {
  return (
    isRecord(document) &&
    !("layers" in document) &&
    ["defs", "levels", "worlds", "layerInstances"].some((key) => key in document)
  );
}

export async function findLayer(project: Fields, request: LayerRequest): Promise<{ level: Fields; layer: Fields }> {
  if (project.has("layerInstances")) {
    throw new Error("This is one level of an LDtk project. Give the project's file as `map`, and its name as `level`.");
  }
  const level = findLevel(project, request.level);
  const layers = (await layersOf(level.fields, request.url)).map((layer) => {
    const name = layer.text("__identifier");
    return { name, fields: layer.called(`Layer ${show(name)}`), hasTiles: layer.text("__type") !== "Entities" };
  });
  const found = layers.find(({ name }) => isSameName(name, String(request.layer)));
  if (found?.hasTiles) return { level: level.fields, layer: found.fields };

  const known = layers.filter(({ hasTiles }) => hasTiles).map(({ name }) => name);
  const finding = found
    ? `The layer ${show(found.name)} holds entities, and has no tiles.`
    : `The level ${show(level.path)} has no layer named ${show(request.layer)}.`;
  const choices = known.length > 0 ? `Its IntGrid, tile and auto layers are ${showSome(known)}.` : "It has no others.";
  throw new Error(`${finding} ${choices}`);
}

function findLevel(project: Fields, wanted: string | undefined): Level {
  const levels = [project, ...project.children("worlds", "World")].flatMap((world) =>
    world.children("levels", "Level").map((level) => {
      const name = level.text("identifier");
      const path = world === project ? name : `${world.text("identifier")}/${name}`;
      return { name, path, fields: level.called(`Level ${show(path)}`) };
    }),
  );
  if (levels.length === 0) throw new Error("The project has no levels.");
  const isWanted = ({ name, path, fields }: Level): boolean =>
    wanted === undefined || [name, path, fields.text("iid", name)].some((text) => isSameName(text, wanted));
  const found = levels.filter(isWanted);
  if (found.length === 1) return found[0];

  const choices = showSome((found.length > 0 ? found : levels).map(({ path }) => path));
  if (found.length === 0) throw new Error(`The project has no level named ${show(wanted)}. Its levels are ${choices}.`);
  const finding = wanted === undefined ? "The project has several levels" : `Several levels are named ${show(wanted)}`;
  throw new Error(`${finding}. Give one of these as \`level\`: ${choices}.`);
}

async function layersOf(level: Fields, beside: URL | undefined): Promise<Fields[]> {
  const listIn = (holder: Fields): Fields[] =>
    holder.has("layerInstances")
      ? holder.children("layerInstances", "Layer")
      : holder.refuse("layerInstances", "a list");
  if (level.has("layerInstances") || !level.has("externalRelPath")) return listIn(level);
  const reference = { name: level.text("externalRelPath"), beside, remedy: "put the level's JSON in its `levels`" };
  return withNeighbour(reference, ({ bytes }) =>
    listIn(new Fields(parseDocument(bytes, "an LDtk level"), level.label)),
  );
}
