// The camera's set-up page.

import "./page.js";
import { keepWatching } from "./watched.js";

keepWatching(400, "?set-up");
