// Made by python -m tools.translate.

export default {
  "zh": {
    "[A still picture, as you left it. To use it, open the Run menu and choose Run All Cells.]": "[这是你离开时的静态图片。要使用它，请打开“运行”菜单，选择“运行所有单元格”。]",
    "This cell makes a live control. To use it, open the Run menu and choose Run All Cells.": "这个单元格会生成交互控件。要使用它，请打开“运行”菜单，选择“运行所有单元格”。",
    "Your progress appears here. To use it, open the Run menu and choose Run All Cells.": "你的学习进度会显示在这里。请打开“运行”菜单，选择“运行所有单元格”。",
    "This cell needs {name} from a cell above, which has not been run since Python started. Open the Run menu and choose Run All Cells.": "这个单元格需要上方单元格中的 {name}，但 Python 启动后，那个单元格还没有运行过。请打开“运行”菜单，选择“运行所有单元格”。",
    "This cell was not run, because a cell above stopped with an error.": "上方有单元格出错，所以这个单元格没有运行。",
    "Python stopped before this cell had finished.": "这个单元格还没有运行完，Python 就停止了。",
    "This is what the cell showed before:": "下面是这个单元格先前显示的内容：",
    "Not saved: the file was changed elsewhere. To keep your work in this tab too, choose File → Save Notebook As.": "未保存：文件已在别处被修改。要同时保留这个标签页中的内容，请选择“文件 → 将 Notebook 另存为…”。",
    "Not saved. Check that JupyterLab is still running, and then choose File → Save Notebook.": "未保存。请确认 JupyterLab 仍在运行，然后选择“文件 → 保存 Notebook”。"
  }
};
