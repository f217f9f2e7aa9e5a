import { translate } from "../../../lib/text.js";

export const text = translate({
  en: {
    title: "Particles",
    world: "Coloured particles that gather and chase one another",
    help: "Press and drag to stir them, or hold S.",
    count: "Number",
    rules: "Rules",
    chains: "Chains",
    comets: "Comets",
    chase: "Chase",
    random: "Random",
    scatter: "Scatter",
    pause: "Pause",
    run: "Run",
  },
  fr: {
    title: "Particules",
    world: "Des particules colorées qui se regroupent et se poursuivent",
    help: "Appuyez et glissez pour les remuer, ou maintenez S.",
    count: "Nombre",
    rules: "Règles",
    chains: "Chaînes",
    comets: "Comètes",
    chase: "Poursuite",
    random: "Hasard",
    scatter: "Disperser",
    pause: "Pause",
    run: "Lancer",
  },
});
