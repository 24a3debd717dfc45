// An object layer's figures: its shapes and its tile objects.

import { mapFewAtOnce } from "../files/few-at-once";
import type { Figure } from "../level/figures";
import { chain, IDENTITY, translation } from "../level/matrix";
import type { EachFigure } from "../level/pieces";
import type { LayerRequest, MapTile } from "../level/request";
import { type Fields, toNumber } from "../text/fields";
import { idOf, isGid } from "./gid";
import type { Grid } from "./grid";
import { classOf, propertiesOf } from "./properties";
import { poseOf, shapeFigures } from "./shapes";
import { type Instance, type Template, templatesBeside } from "./templates";
import type { Tileset } from "./tileset";
import { Tilesets } from "./tilesets";

interface MapObject extends Instance {
  tile: { tileset: Tileset; id: number; gid: number } | undefined;
}

export async function readObjects(
  layer: Fields,
  grid: Grid,
  tilesets: Tilesets,
  request: LayerRequest,
): Promise<EachFigure> {
  const { filter } = request;
  const complete = templatesBeside(request.url);
  const templatesTilesets = new Map<Template, Tilesets>();
  const tilesetsOf = (template: Template): Tilesets => {
    const own = templatesTilesets.get(template) ?? new Tilesets(template.tilesets, { ...request, url: template.url });
    templatesTilesets.set(template, own);
    return own;
  };

  const objects = await mapFewAtOnce(layer.children("objects", `${layer.label}, object`), async (own) => {
    const { fields, template } = await complete(own);
    const tile = await tileOf(fields, template && !own.has("gid") ? tilesetsOf(template) : tilesets);
    return { fields, template, tile };
  });
  const counted = filter ? objects.filter((object) => filter(describe(object))) : objects;
  const figures = (await mapFewAtOnce(counted, (object) => figuresOf(object, grid))).flat();
  return (visit) => {
    for (const figure of figures) visit(figure, 0, 0);
  };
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

/** A tile object is never slanted. It is stretched over its box, of which its tileset names the point at its x and y. */
async function figuresOf({ fields, tile }: MapObject, grid: Grid): Promise<Figure[]> {
  if (!tile) return shapeFigures(fields, grid.projection, IDENTITY);
  const { tileset, id, gid } = tile;
  const solid = await tileset.solidOf(id);
  if (solid.width === 0 || solid.height === 0) return [];
  const box = { width: fields.number("width", 0) || solid.width, height: fields.number("height", 0) || solid.height };

  const usual = grid.orientation === "isometric" ? "bottom" : "bottomleft";
  const alignment = tileset.fields.text("objectalignment", usual).replace("unspecified", usual);
  const partFrom = (start: string, end: string): number =>
    alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5;
  const aligning = translation(-partFrom("left", "right") * box.width, partFrom("bottom", "top") * box.height);
  return solid.figures(chain(tileset.fitting(solid, box, gid, grid), aligning, poseOf(fields, grid.projection)));
}
