import { loadArt } from "./art";
import { measureSwarm } from "./measures/swarm";

console.log(JSON.stringify(measureSwarm(await loadArt(process.argv[3]), Number(process.argv[2]))));
