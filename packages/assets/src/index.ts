export type { Atlas } from "./atlas/atlas";
export { parseAtlas } from "./atlas/parse";
export type { Source } from "./files/source";
export { type ImageSource, loadImage } from "./image/load";
export { loadSheet } from "./sheet";
export { loadTileLayer } from "./tiled/load";
