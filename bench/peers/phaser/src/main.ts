import { AUTO, Game } from "phaser";
import { Play } from "./play.ts";
import "./style.css";

new Game({
  type: AUTO,
  width: 800,
  height: 600,
  physics: { default: "arcade", arcade: { gravity: { x: 0, y: 400 } } },
  scene: Play,
});
