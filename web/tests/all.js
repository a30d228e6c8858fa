// One process runs every file, so that they share a browser.
import "./tiles.js";
import "./numbers.js";
import "./links.js";
import "./memory.js";
import "./markup.js";
import "./accessibility.js";
