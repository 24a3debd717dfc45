export { centroid } from "./centroid";
export { connectedParts } from "./connected";
export { fillCircle, fillRect, setPixel } from "./fill";
export { growMask, shrinkMask } from "./grow";
export { invertMask } from "./invert";
export { outlines } from "./outlines";
export type { MaskPiece } from "./piece";
export { overlapMask, rasterizeMask } from "./rasterize";
export { stamp } from "./stamp";
