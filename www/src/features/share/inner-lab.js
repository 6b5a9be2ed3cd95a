import { define } from "../../ui/part.js";

const EVENTS = ["ready", "change", "step", "learned", "checked"];

/** Goes around a lab that is shown inside another, whose host page should not hear from it. */
class InnerLab extends HTMLElement {
  constructor() {
    super();
    for (const name of EVENTS) this.addEventListener(`neuromata-${name}`, (event) => event.stopPropagation());
  }
}

define("neuromata-inner-lab", InnerLab);
