// One process runs every file, so that they share a browser.
import "./main-jobs.js";
import "./tiles.js";
import "./entering-boards.js";
import "./searches.js";
import "./goals.js";
import "./learning.js";
import "./pictures.js";
import "./numbers.js";
import "./playing-hands.js";
import "./extras.js";
import "./screens.js";
import "./offline.js";
import "./links.js";
import "./memory.js";
import "./markup.js";
import "./accessibility.js";
