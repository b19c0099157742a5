// The camera's set-up page.

import "./page.js";
import { keepWatching } from "./camera_view.js";

keepWatching(400, "?set-up");
