// Drives JupyterLab or Notebook 7 from inside the page, through the application object that they expose.
window.harness = {
  async until(condition) {
    const deadline = Date.now() + 120_000;
    while (!condition()) {
      if (Date.now() > deadline) throw new Error(`Gave up waiting for ${condition}`);
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  },

  async open({ path, theme }) {
    await this.until(() => window.jupyterapp);
    const { commands, restored, shell } = window.jupyterapp;
    await restored;
    if (document.body.dataset.jpThemeName !== theme) await commands.execute("apputils:change-theme", { theme });
    await this.until(() => document.body.dataset.jpThemeName === theme);
    const isOurs = (widget) => widget?.context?.path === path;
    if (document.querySelector("#jp-main-dock-panel")) {
      const opened = await commands.execute("docmanager:open", { path, factory: "Notebook" });
      // The current widget is the one that last got the focus, and a new workspace's launcher asks for it too.
      await this.until(() => isOurs(shell.currentWidget) || void shell.activateById(opened.id));
    }
    await this.until(() => isOurs(shell.currentWidget));
    this.panel = shell.currentWidget;
    await this.panel.context.ready;
    await this.kernelReady();
    shell.collapseLeft();
    await this.until(() => !document.querySelector("#jupyterlab-splash"));
  },

  async kernelReady() {
    await this.panel.sessionContext.ready;
    await this.until(() => this.kernel?.connectionStatus === "connected");
    await this.kernel.info;
  },

  get kernel() {
    return this.panel.sessionContext.session?.kernel;
  },

  async runCell(index) {
    const { commands, shell } = window.jupyterapp;
    shell.activateById(this.panel.id);
    this.panel.content.activeCellIndex = index;
    this.panel.content.deselectAll();
    await commands.execute("notebook:run-cell");
    return this.panel.content.widgets[index].model.toJSON().outputs;
  },

  async run(code) {
    const outputs = [];
    const future = this.kernel.requestExecute({ code, store_history: false, stop_on_error: false });
    future.onIOPub = ({ header, content }) => outputs.push({ output_type: header.msg_type, ...content });
    await future.done;
    return outputs;
  },

  async restartKernel() {
    await this.panel.sessionContext.restartKernel();
    await this.kernelReady();
  },

  async save(withWidgetState) {
    const { commands } = window.jupyterapp;
    const toggle = "@jupyter-widgets/jupyterlab-manager:saveWidgetState";
    const keepState = async (wanted) => {
      if (commands.isToggled(toggle) !== wanted) await commands.execute(toggle);
      await this.until(() => commands.isToggled(toggle) === wanted);
    };
    await keepState(withWidgetState);
    await this.panel.context.save();
    await keepState(false);
  },

  async close() {
    await this.panel.sessionContext.shutdown();
    this.panel.dispose();
    localStorage.clear();
    sessionStorage.clear();
  },
};
