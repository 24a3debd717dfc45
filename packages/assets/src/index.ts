export type { Atlas } from "./atlas/atlas";
export { parseAtlas } from "./atlas/parse";
export type { Source } from "./files/source";
export { type ImageSource, loadImage } from "./image/load";
export { loadTileLayer } from "./level/load";
export type { MapTile } from "./level/request";
export { loadSheet } from "./sheet";
