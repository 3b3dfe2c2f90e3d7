import { ViewCamera } from "../../viewport/camera";

/** The level editor's. It outlasts the page, and running games can mirror it. */
export const levelCamera = new ViewCamera();
