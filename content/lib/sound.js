// Sound effects made on the spot, with no file to download.

/** @type {AudioContext | undefined} */
let audio;
let enabled = true;

/** @param {boolean} on */
export function setSound(on) {
  enabled = on;
}

/**
 * Plays short notes, one after another.
 * @param {...number} pitches in hertz
 */
export function chime(...pitches) {
  // Browsers allow sound only after a click or a key press.
  if (!enabled || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  for (const [i, frequency] of pitches.entries()) {
    const start = audio.currentTime + i * 0.09;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.2);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.2);
  }
}

export const fanfare = () => chime(523, 659, 784, 1047);
export const lament = () => chime(392, 330, 262);
