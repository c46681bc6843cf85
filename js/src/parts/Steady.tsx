import { Component, type ComponentChildren } from "preact";

interface Props {
  /** All that the drawing depends on. A view is parsed anew each time, so it is compared as JSON. */
  data: unknown;
  children: () => ComponentChildren;
}

/** Draws again only when its data has changed. Most of a table is the same after a click as before it. */
export class Steady extends Component<Props> {
  private drawn = JSON.stringify(this.props.data);

  override shouldComponentUpdate({ data }: Props): boolean {
    const was = this.drawn;
    this.drawn = JSON.stringify(data);
    return this.drawn !== was;
  }

  override render(): ComponentChildren {
    return this.props.children();
  }
}
