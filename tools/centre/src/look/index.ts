// The widgets that every tool is made of. theme.css has the colours.

export * from "./controls";
export * from "./Dialog";
export * from "./hooks";
export * from "./layout";
export * from "./List";
export * from "./Menu";
export * from "./overlay";
export * from "./shortcuts";
export * from "./Table";
export * from "./Toasts";
export * from "./Tree";
export * from "./VirtualList";
export * from "./words";
export * from "./download";
