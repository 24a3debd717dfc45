// Both versions declare the same global names, so one program can hold the types of only one.
declare module "phaser3" {
  import Phaser from "phaser";
  export default Phaser;
}
