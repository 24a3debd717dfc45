import {
  cloneMask,
  countPixels,
  createMask,
  getPixel,
  maskFromImage,
  maskFromText,
  maskToImage,
  maskToText,
} from "hitmask/core";
import { expect, test } from "vitest";
import { forAllScenes, shape } from "./support/scenes";

const ALPHAS = [0, 1, 20, 21, 255];
const IMAGES = {
  "RGBA bytes": Uint8ClampedArray.from(ALPHAS.flatMap((alpha) => [0, 0, 0, alpha])),
  "alpha bytes": Uint8Array.from(ALPHAS),
  "32-bit pixels": Uint32Array.from(ALPHAS, (alpha) => (alpha << 24) | 0xffffff),
};

test.each(Object.keys(IMAGES))("in %s, a pixel is solid when its alpha is above the threshold", (kind) => {
  const image = { width: 5, height: 1, data: IMAGES[kind] };
  const texts = [undefined, 20, 254].map((alphaThreshold) => maskToText(maskFromImage(image, { alphaThreshold })));
  expect(texts).toEqual([".####", "...##", "....#"]);
});

test("the key colour is empty, black included", () => {
  const image = { width: 3, height: 1, data: Uint8Array.of(255, 0, 255, 255, 255, 0, 254, 255, 0, 0, 0, 255) };
  expect([0xff00ff, 0].map((colorKey) => maskToText(maskFromImage(image, { colorKey })))).toEqual([".##", "##."]);
});

test("any rectangle of any image gives its own pixels, and comes back through text and image", () => {
  forAllScenes(200, (random) => {
    const [width, height] = [random.whole(1, 100), random.whole(1, 5)];
    const data = Uint8Array.from({ length: width * height }, () => random.whole(0, 1));
    const [x, y] = [random.whole(0, width - 1), random.whole(0, height - 1)];
    const rect = { x, y, width: random.whole(1, width - x), height: random.whole(1, height - y) };
    const rowAt = (_, row) =>
      [...data.subarray((y + row) * width + x)]
        .slice(0, rect.width)
        .map((alpha) => ".#"[alpha])
        .join("");
    const text = Array.from({ length: rect.height }, rowAt).join("\n");
    const mask = maskFromImage({ width, height, data }, { rect });
    const copies = [mask, maskFromText(text), maskFromImage(maskToImage(mask)), cloneMask(mask)];
    expect(copies.map(maskToText)).toEqual([text, text, text, text]);
    expect(countPixels(mask)).toBe(text.split("#").length - 1);
  });
});

test("text may be indented, and have blank outer lines and any line ends", () => {
  expect(maskToText(maskFromText("\r\n  #.\r\n\t.#\n\n"))).toBe("#.\n.#");
  expect(maskFromText("")).toMatchObject({ width: 0, height: 0 });
});

test("an image of a mask has the colour where it is solid", () => {
  const { data } = maskToImage(shape("##."), { color: 0x102030, rect: { x: 1, y: 0, width: 2, height: 1 } });
  expect([...data]).toEqual([0x10, 0x20, 0x30, 255, 0, 0, 0, 0]);
});

test("outside a mask nothing is solid", () => {
  expect([-1, -0.5, 0, 0.5, 1, 32].map((x) => getPixel(shape("#"), x, 0))).toEqual([
    false,
    false,
    true,
    true,
    false,
    false,
  ]);
});

test("a clone keeps the origin unless it is given one", () => {
  expect(cloneMask(createMask(1, 1, { originX: 0, originY: 1 }), { originX: 0.25 })).toMatchObject({
    originX: 0.25,
    originY: 1,
  });
});

const image = { width: 2, height: 2, data: new Uint8Array(4) };

test.each([
  [() => createMask(16385, 1), RangeError, /width is 16385.*0 to 16384/],
  [() => createMask(1, -1), RangeError, /height is -1/],
  [() => createMask(1.5, 1), RangeError, /width is 1.5/],
  [() => createMask(1, 1, { originX: Number.NaN }), RangeError, /originX is NaN/],
  [() => maskFromImage({ ...image, width: 3 }), RangeError, /length is 4.*24 \(RGBA\) or 6/],
  [() => maskFromImage({ ...image, data: [0, 0, 0, 0] }), TypeError, /image.data/],
  [() => maskFromImage(image, { rect: { x: 1, y: 0, width: 2, height: 1 } }), RangeError, /2×1 at \(1, 0\).*2×2/],
  [() => maskFromImage(image, { alphaThreshold: 255 }), RangeError, /alphaThreshold is 255/],
  [() => maskFromImage(image, { colorKey: 0 }), TypeError, /colorKey needs.*RGBA/],
  [() => maskFromImage(image, null), TypeError, /options is null/],
  [() => maskToImage(createMask(1, 1), null), TypeError, /options is null/],
  [() => maskFromText("##\n#"), RangeError, /Row 1's length is 1/],
  [() => maskFromText("#x"), TypeError, /"x" in column 1/],
  [() => countPixels(Promise.resolve()), TypeError, /await it first/],
])("bad input is refused: %s", (call, kind, message) => {
  expect(call).toThrow(kind);
  expect(call).toThrow(message);
});
