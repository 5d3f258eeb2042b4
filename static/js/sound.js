// Every sound is synthesised here. One volume, remembered in the browser, serves packs, matches and tables.
const STORED_AS = "cardgame.volume";
const DEFAULT_VOLUME = 60;

let volume = storedVolume();
let audio, master, noise;

function storedVolume() {
  try {
    const stored = Number.parseInt(localStorage.getItem(STORED_AS), 10);
    return stored >= 0 && stored <= 100 ? stored : DEFAULT_VOLUME;
  } catch {
    return DEFAULT_VOLUME; // The browser refuses storage.
  }
}

function applyVolume(value) {
  volume = value;
  if (master) master.gain.value = (volume / 100) ** 2;
  for (const slider of document.querySelectorAll("[data-volume]")) slider.value = volume;
}

/** Plays `source` through `last`, rising for `attack` seconds and dying away by `length`. */
function sound(source, last, { at = 0, length, level = 0.3, attack = 0.005 }) {
  const start = audio.currentTime + at;
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(level, start + attack);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + length);
  last.connect(envelope).connect(master);
  source.start(start);
  source.stop(start + length);
}

function glide(frequency, from, to, { at = 0, length }) {
  const start = audio.currentTime + at;
  frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
}

function tone(from, to, shape) {
  const oscillator = new OscillatorNode(audio, { type: shape.wave ?? "sine" });
  glide(oscillator.frequency, from, to, shape);
  sound(oscillator, oscillator, shape);
}

function hiss(from, to, shape) {
  if (!noise) {
    noise = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
    noise.copyToChannel(noise.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
  }
  const source = new AudioBufferSourceNode(audio, { buffer: noise, loop: true });
  const filter = new BiquadFilterNode(audio, { type: "bandpass" });
  glide(filter.frequency, from, to, shape);
  sound(source, source.connect(filter), shape);
}

function bells(pitches, step, length) {
  pitches.forEach((pitch, index) => {
    tone(pitch, pitch, { at: index * step, length, level: 0.2, wave: "triangle" });
    tone(pitch * 2.01, pitch * 2, { at: index * step, length: length / 2, level: 0.06 });
  });
}

const SOUNDS = {
  tear() {
    for (let rip = 0; rip < 9; rip++) hiss(1800 + rip * 400, 5000, { at: rip * 0.04, length: 0.09, level: 0.5 });
    tone(160, 60, { at: 0.35, length: 0.3 });
  },
  deal: () => hiss(2600, 900, { length: 0.11, attack: 0.02 }),
  flip() {
    hiss(900, 3800, { length: 0.14, attack: 0.05 });
    tone(420, 300, { at: 0.1, length: 0.09, level: 0.15 });
  },
  special: () => bells([659, 831, 988, 1319], 0.07, 0.9),
  charge() {
    hiss(200, 6000, { length: 1.4, attack: 1.25, level: 0.35 });
    for (const pitch of [82, 123, 165]) tone(pitch, pitch * 4, { length: 1.4, attack: 1.25, level: 0.1, wave: "sawtooth" });
  },
  strike() {
    tone(140, 32, { length: 1.1, level: 0.9 });
    hiss(5000, 200, { length: 0.9, level: 0.6 });
    bells([523, 659, 784, 1047, 1319, 1568, 2093], 0.075, 2);
  },
  coin: () => bells([1568, 2093], 0.07, 0.35),
  place: () => tone(200, 70, { length: 0.16, level: 0.5 }),
  turn: () => bells([587, 880], 0.11, 0.5),
  win: () => bells([523, 659, 784, 1047, 1319], 0.12, 1.2),
  lose: () => bells([440, 392, 349, 262], 0.2, 1),
  refuse: () => tone(170, 130, { length: 0.22, level: 0.15, wave: "square" }),
};

export function play(name) {
  // Browsers allow no sound before the first click or key.
  if (volume === 0 || navigator.userActivation?.hasBeenActive === false) return;
  if (!audio) {
    audio = new AudioContext();
    master = new GainNode(audio);
    master.connect(new DynamicsCompressorNode(audio)).connect(audio.destination);
    applyVolume(volume);
  }
  if (audio.state === "suspended") audio.resume();
  SOUNDS[name]();
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-volume]")) return;
  applyVolume(target.valueAsNumber);
  try {
    localStorage.setItem(STORED_AS, volume);
  } catch {
    // The volume then lasts for this page only.
  }
});
document.addEventListener("change", ({ target }) => target.matches("[data-volume]") && play("coin"));
addEventListener("storage", () => applyVolume(storedVolume()));
applyVolume(volume);
