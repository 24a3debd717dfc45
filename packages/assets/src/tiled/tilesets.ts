// Finds the tileset of a tile. A tileset that the layer does not use is never read.

import { withNeighbour } from "../files/neighbours";
import type { LayerRequest } from "../level/request";
import { countLeading } from "../sorted";
import type { Fields } from "../text/fields";
import { parseTiled } from "./document";
import { idOf } from "./gid";
import { Tileset } from "./tileset";

/** The tilesets of a map, or of an object's template. */
export class Tilesets {
  private readonly entries: Array<{ firstId: number; fields: Fields; tileset?: Promise<Tileset> }>;

  constructor(
    entries: Fields[],
    private readonly request: LayerRequest,
  ) {
    this.entries = entries.map((fields) => ({ firstId: fields.size("firstgid"), fields }));
    this.entries.reverse().sort((p, q) => q.firstId - p.firstId);
  }

  /** A tile belongs to the tileset with the largest first id that is not above its own. */
  async find(gid: number): Promise<{ tileset: Tileset; id: number }> {
    const id = idOf(gid);
    const entry = this.entries[countLeading(this.entries, ({ firstId }) => firstId > id)];
    if (!entry) throw new Error(`The layer has the tile ${id}, which is in none of the map's tilesets.`);
    entry.tileset ??= this.open(entry.fields);
    return { tileset: await entry.tileset, id: id - entry.firstId };
  }

  private async open(entry: Fields): Promise<Tileset> {
    const { request } = this;
    if (!entry.has("source")) return new Tileset(entry, request);
    const reference = { name: entry.text("source"), beside: request.url, remedy: "embed the tileset in the map" };
    return withNeighbour(reference, ({ bytes, ...file }) => new Tileset(parseTiled(bytes, "tileset"), request, file));
  }
}
