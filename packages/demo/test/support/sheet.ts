import { loadImage, loadSheet } from "hitmask/assets";

export const image = await loadImage(new URL("../../assets/sprites.png", import.meta.url));
export const sheet = await loadSheet({ atlas: new URL("../../assets/sprites.json", import.meta.url) });
