// An object, in a layer or among a tile's collision shapes, may take its fields from a template's file.

import { withNeighbour } from "../files/neighbours";
import type { Fields } from "../text/fields";
import { parseTiled } from "./document";

export interface Template {
  object: Fields;
  /** That of a tile object, or none. */
  tilesets: Fields[];
  url: URL;
}

export interface Instance {
  /** Its own, over those of its template. */
  fields: Fields;
  template?: Template;
}

const SHAPES = ["ellipse", "capsule", "point", "polygon", "polyline", "text"];

/** Returns a function that completes the objects of the file at `beside`. It reads each template once. */
export function templatesBeside(beside: URL | undefined): (object: Fields) => Promise<Instance> {
  const templates = new Map<string, Promise<Template>>();
  return async (object) => {
    if (!object.has("template")) return { fields: object };
    const name = object.text("template");
    const loading = templates.get(name) ?? loadTemplate(name, beside);
    templates.set(name, loading);
    const template = await loading;
    // A shape of its own replaces the template's, of whatever kind that is.
    const replaced = SHAPES.some((shape) => object.get(shape)) ? SHAPES : [];
    return { fields: object.over(template.object, replaced), template };
  };
}

function loadTemplate(name: string, beside: URL | undefined): Promise<Template> {
  return withNeighbour({ name, beside, remedy: "export the map with Detach Templates" }, ({ bytes, url }) => {
    const template = parseTiled(bytes, "template");
    return {
      object: template.child("object"),
      tilesets: template.has("tileset") ? [template.child("tileset")] : [],
      url,
    };
  });
}
