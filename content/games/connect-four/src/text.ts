import { translate } from "../../../lib/text.js";

export const text = translate({
  en: {
    title: "Connect Four",
    board: "Board",
    help: "Click a column, or press 1 to 7.",
    random: "Random",
    colours: ["red", "yellow"],
    column: (n: number, discs: string) => `Column ${n}, from the bottom: ${discs || "empty"}`,
  },
  fr: {
    title: "Puissance 4",
    board: "Grille",
    help: "Cliquez sur une colonne, ou tapez de 1 à 7.",
    random: "Hasard",
    colours: ["rouge", "jaune"],
    column: (n: number, discs: string) => `Colonne ${n}, depuis le bas : ${discs || "vide"}`,
  },
});
