import { translate } from "../../lib/text.js";

export const text = translate({
  en: {
    title: "Bricks",
    board: "A wall of bricks, a ball and your paddle",
    help: "Move with ← and →, the mouse or a finger. Space serves and pauses.",
    score: "Score",
    best: "Best",
    balls: "Balls",
    quit: "Quit",
    button: { ready: "Serve", playing: "Pause", paused: "Resume", over: "Play again" },
    banner: (level) => ({
      ready: `Wall ${level}\nTap or press Space`,
      playing: "",
      paused: "Paused",
      over: "Game over",
    }),
  },
  fr: {
    title: "Casse-briques",
    board: "Un mur de briques, une balle et votre raquette",
    help: "Déplacez-vous avec ← et →, la souris ou le doigt. Espace sert et met en pause.",
    score: "Score",
    best: "Record",
    balls: "Balles",
    quit: "Quitter",
    button: { ready: "Servir", playing: "Pause", paused: "Reprendre", over: "Rejouer" },
    banner: (level) => ({
      ready: `Mur ${level}\nTouchez ou tapez Espace`,
      playing: "",
      paused: "En pause",
      over: "Partie terminée",
    }),
  },
});
