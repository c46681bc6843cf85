import { render } from "preact";
import { prepareSound } from "../guest/attention";
import { Guest } from "../guest/Guest";
import styles from "../guest/guest.css";
import type { GuestPage } from "../protocol";

const page = JSON.parse(document.getElementById("guest")?.textContent ?? "") as GuestPage;
document.head.appendChild(document.createElement("style")).textContent = styles;
// Another link to the same server differs only after the `#`, and so loads nothing by itself.
addEventListener("hashchange", () => location.reload());
prepareSound();
render(<Guest page={page} />, document.querySelector("main") ?? document.body);
