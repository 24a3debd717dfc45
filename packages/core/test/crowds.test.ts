// Scenes that are large enough to reach the broadphase's ways round its worst cases.
import { createMask, createSpace, invertMask, Phase, place } from "hitmask/core";
import { expect, test } from "vitest";
import { chance, forAllScenes } from "./support/scenes";

const DOT = invertMask(createMask(8, 8));

function touchingIn({ count, a, b, phase }) {
  return Array.from({ length: count }, (_, i) => (phase[i] === Phase.End ? [] : [`${a[i]} ${b[i]}`])).flat();
}

/** The pairs of ids that `meet`, among those less than `reach` apart along x. */
function pairsOf(poses, reach, meet) {
  const ids = [...poses.keys()].sort((p, q) => poses[p].x - poses[q].x);
  const pairs = [];
  for (let i = 0; i < ids.length; i++) {
    for (let j = i + 1; j < ids.length && poses[ids[j]].x - poses[ids[i]].x < reach; j++) {
      if (meet(poses[ids[i]], poses[ids[j]])) pairs.push([Math.min(ids[i], ids[j]), Math.max(ids[i], ids[j])]);
    }
  }
  return pairs.sort((p, q) => p[0] - q[0] || p[1] - q[1]).map((pair) => pair.join(" "));
}

const overlap = (p, q) => Math.abs(p.x - q.x) < 8 && Math.abs(p.y - q.y) < 8;

test("events and queries stay right while large tiers merge by slices, and when all move in the middle of that", () => {
  const random = chance(5);
  const anywhere = () => ({ x: random.whole(0, 40_000), y: random.whole(0, 400) });
  const poses = Array.from({ length: 24_000 }, anywhere);
  const space = createSpace();
  const put = (id) => space.set(id, place(DOT, poses[id]));
  for (let step = 0; step < 330; step++) {
    for (const id of step % 187 === 0 ? poses.keys() : Array.from({ length: 150 }, () => random.whole(0, 23_999))) {
      poses[id] = anywhere();
      put(id);
    }
    const events = space.step();
    for (let id = step % 97; id < poses.length; id += 997)
      expect(space.queryPoint(poses[id].x, poses[id].y)).toContain(id);
    if (step % 15 === 0) expect(touchingIn(events)).toEqual(pairsOf(poses, 8, overlap));
  }
});

test("any mix of layer bits gives the pairs that pass the mutual test", () => {
  forAllScenes(12, (random) => {
    const bits = () => (1 << random.whole(0, 31)) | (1 << random.whole(0, 4)) | (1 << random.whole(0, 9));
    const kinds = Array.from({ length: random.pick([3, 40, 200]) }, () => ({ layer: bits(), collidesWith: bits() }));
    const poses = Array.from({ length: 400 }, () => ({
      x: random.whole(0, 99),
      y: random.whole(0, 99),
      ...random.pick(kinds),
    }));
    const space = createSpace();
    for (const [id, pose] of poses.entries()) space.set(id, place(DOT, pose), pose);
    const collide = (p, q) => overlap(p, q) && (p.layer & q.collidesWith) !== 0 && (q.layer & p.collidesWith) !== 0;
    expect(touchingIn(space.step())).toEqual(pairsOf(poses, 8, collide));
  });
});

/** Whether two dots overlap at some time of a step, in whole numbers so that no tolerance comes in. */
function cross(p, q) {
  let [enter, exit] = [0, 1];
  for (const [end, speed] of [
    [p.x - q.x, p.dx - q.dx],
    [p.y - q.y, p.dy - q.dy],
  ]) {
    const times = [(-8 - end + speed) / speed, (8 - end + speed) / speed];
    if (speed === 0 && Math.abs(end) >= 8) return false;
    if (speed !== 0) [enter, exit] = [Math.max(enter, Math.min(...times)), Math.min(exit, Math.max(...times))];
  }
  return enter < exit;
}

test("continuous colliders meet what they cross when the world scrolls, or some of it jumps", () => {
  forAllScenes(25, (random) => {
    const scroll = random.pick([0, 3, 1024, -70_000]);
    const [bullets, jumpers, still] = [random.pick([0.01, 0.3]), random.pick([0, 0.05, 0.9]), random.pick([0, 0.1])];
    const poses = Array.from({ length: 300 }, (_, id) => ({ x: 20 * (id % 20), y: 20 * Math.floor(id / 20) }));
    const space = createSpace();
    for (const [id, pose] of poses.entries()) {
      pose.continuous = random.odds(bullets);
      space.set(id, place(DOT, pose), pose);
    }
    space.step();
    for (const [id, pose] of poses.entries()) {
      const speed = random.odds(jumpers) ? 60 : 6;
      const moves = +!random.odds(still);
      pose.dx = moves * (scroll + random.whole(-speed, speed));
      pose.dy = moves * random.whole(-speed, speed);
      pose.x += pose.dx;
      pose.y += pose.dy;
      space.set(id, place(DOT, pose));
    }
    const meet = (p, q) => (p.continuous || q.continuous ? cross(p, q) : overlap(p, q));
    expect(touchingIn(space.step())).toEqual(pairsOf(poses, Infinity, meet));
    expect(touchingIn(space.step())).toEqual(pairsOf(poses, 8, overlap));
  });
});
