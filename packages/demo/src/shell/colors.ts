/** The colours that mean the same in every scene, 0xRRGGBB. */
export const COLORS = {
  apart: 0x4fd8c4,
  boxesMeet: 0xffc94d,
  touching: 0xff5470,
  contact: 0xffffff,
  wall: 0x6a74a8,
  border: 0x2b3059,
} as const;
