// All that the player says, in the browser's language.

const ENGLISH = {
  controls: "Controls",
  pause: "Pause",
  rewind: "Rewind",
  reset: "Reset",
  fullScreen: "Full screen",
  green: "Green monitor",
  mute: "Mute",
  keyboard: "Keyboard",
  joystick: "Joystick",
  downloadDisc: "Download disc",
  downloadTape: "Download tape",
  nextDisc: "Next disc",
  eraseSaves: "Erase saves",
  holdToRewind: "Hold it to go back in time",
  confirmErase: "Erase all that the CPC has saved here, and start again?",
  screen: "The CPC’s screen",
  typeHere: "Type on the CPC",
  fire: "Fire",
  fire2: "Fire 2",
  paused: "Paused",
  disc: "Disc",
  tape: "Tape",
  joystickKeys: "The cursor keys are the joystick, and Ctrl fires.",
  notPasted: "Nothing was pasted:",
  notKept: "This browser cannot keep what the CPC has saved. Download it before you leave.",
  notRestored: "What was saved here cannot be read, and is left as it is:",
  stopped: "The CPC has stopped:",
  notStarted: "The CPC cannot start in this browser:",
};

/** @type {typeof ENGLISH} */
const FRENCH = {
  controls: "Commandes",
  pause: "Pause",
  rewind: "Reculer",
  reset: "Redémarrer",
  fullScreen: "Plein écran",
  green: "Écran vert",
  mute: "Muet",
  keyboard: "Clavier",
  joystick: "Joystick",
  downloadDisc: "Télécharger .dsk",
  downloadTape: "Télécharger .cdt",
  nextDisc: "Disquette suivante",
  eraseSaves: "Effacer les sauvegardes",
  holdToRewind: "Maintiens-le pour remonter le temps",
  confirmErase: "Effacer tout ce que le CPC a enregistré ici, et recommencer ?",
  screen: "L’écran du CPC",
  typeHere: "Taper sur le CPC",
  fire: "Feu",
  fire2: "Feu 2",
  paused: "En pause",
  disc: "Disquette",
  tape: "Cassette",
  joystickKeys: "Les flèches sont le joystick, et Ctrl fait feu.",
  notPasted: "Rien n’a été collé :",
  notKept: "Ce navigateur ne peut pas garder ce que le CPC a enregistré. Télécharge-le avant de partir.",
  notRestored: "Ce qui était enregistré ici est illisible, et reste tel quel :",
  stopped: "Le CPC s’est arrêté :",
  notStarted: "Le CPC ne peut pas démarrer dans ce navigateur :",
};

const spoken = navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]);

export const language = spoken.find((it) => it === "fr" || it === "en") ?? "en";

export const words = language === "fr" ? FRENCH : ENGLISH;
