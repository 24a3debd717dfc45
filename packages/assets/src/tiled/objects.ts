// An object layer's figures: its shapes and its tile objects, some of which take their fields from a template.

import type { Matrix } from "hitmask/core";
import { mapFewAtOnce } from "../files/few-at-once";
import { withNeighbour } from "../files/neighbours";
import type { Figure } from "../level/figures";
import { chain, IDENTITY, scaling, translation } from "../level/matrix";
import type { EachFigure } from "../level/pieces";
import type { LayerRequest, MapTile } from "../level/request";
import { flipping, type Size } from "../level/tile";
import { type Fields, toNumber } from "../text/fields";
import { parseTiled } from "./document";
import { flipsOf, idOf, isGid } from "./gid";
import { classOf, propertiesOf } from "./properties";
import { poseOf, shapeFigures } from "./shapes";
import type { Tileset } from "./tileset";
import { Tilesets } from "./tilesets";

interface Template {
  object: Fields;
  tilesets: Tilesets;
}

interface MapObject {
  /** Its own, over those of its template. */
  fields: Fields;
  template: Template | undefined;
  tile: { tileset: Tileset; id: number; gid: number } | undefined;
}

export async function readObjects(layer: Fields, tilesets: Tilesets, request: LayerRequest): Promise<EachFigure> {
  const { filter } = request;
  const templates = new Map<string, Promise<Template>>();
  const templateNamed = (name: string): Promise<Template> => {
    const template = templates.get(name) ?? loadTemplate(name, request);
    templates.set(name, template);
    return template;
  };

  const objects = await mapFewAtOnce(layer.children("objects", `${layer.label}, object`), async (own) => {
    const template = own.has("template") ? await templateNamed(own.text("template")) : undefined;
    const fields = template ? own.over(template.object) : own;
    const tile = await tileOf(fields, template && !own.has("gid") ? template.tilesets : tilesets);
    return { fields, template, tile };
  });
  const counted = filter ? objects.filter((object) => filter(describe(object))) : objects;
  const figures = (await mapFewAtOnce(counted, figuresOf)).flat();
  return (visit) => {
    for (const figure of figures) visit(figure, 0, 0);
  };
}

function loadTemplate(name: string, request: LayerRequest): Promise<Template> {
  const reference = { name, beside: request.url, remedy: "export the map with Detach Templates" };
  return withNeighbour(reference, ({ bytes, url }) => {
    const template = parseTiled(bytes, "template");
    const entries = template.has("tileset") ? [template.child("tileset")] : [];
    return { object: template.child("object"), tilesets: new Tilesets(entries, { ...request, url }) };
  });
}

async function tileOf(object: Fields, tilesets: Tilesets): Promise<MapObject["tile"]> {
  const gid = toNumber(object.get("gid") ?? 0);
  if (!isGid(gid)) object.refuse("gid", "a tile id of 32 bits");
  return idOf(gid) === 0 ? undefined : { ...(await tilesets.find(gid)), gid };
}

/** As in the editor, an object inherits its class and properties from its template, and then from its tile. */
function describe({ fields, template, tile }: MapObject): MapTile {
  const inherited = tile?.tileset.describe(tile.id);
  return {
    id: fields.size("id", 0),
    name: classOf(fields) || inherited?.name || fields.text("name", ""),
    tileset: inherited?.tileset ?? "",
    properties: { ...inherited?.properties, ...(template && propertiesOf(template.object)), ...propertiesOf(fields) },
  };
}

async function figuresOf({ fields, tile }: MapObject): Promise<Figure[]> {
  if (!tile) return shapeFigures(fields, IDENTITY);
  const solid = await tile.tileset.solidOf(tile.id);
  if (solid.width === 0 || solid.height === 0) return [];
  const flips = flipsOf(tile.gid);
  const flipped = flips.transpose ? { width: solid.height, height: solid.width } : solid;
  return solid.figures(chain(flipping(solid, flips), fitting(flipped, fields, tile.tileset.fields), poseOf(fields)));
}

/** Stretches a tile over its object's box, whose bottom left is at (0, 0) unless the tileset aligns it otherwise. */
function fitting(tile: Size, object: Fields, tileset: Fields): Matrix {
  const width = object.number("width", 0) || tile.width;
  const height = object.number("height", 0) || tile.height;
  const stretch = [width / tile.width, height / tile.height];
  const [scaleX, scaleY] =
    tileset.text("fillmode", "") === "preserve-aspect-fit" ? stretch.fill(Math.min(...stretch)) : stretch;

  const alignment = tileset.text("objectalignment", "unspecified").replace("unspecified", "bottomleft");
  const middle = (start: string, end: string): number =>
    alignment.includes(start) ? 0.5 : alignment.includes(end) ? -0.5 : 0;
  const offset = tileset.child("tileoffset");
  return chain(
    translation(offset.whole("x", 0) - tile.width / 2, offset.whole("y", 0) - tile.height / 2),
    scaling(scaleX, scaleY),
    translation(middle("left", "right") * width, middle("top", "bottom") * height),
  );
}
