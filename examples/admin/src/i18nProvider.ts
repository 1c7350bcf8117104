import { defaultI18nProvider, type I18nProvider } from "react-admin";
import { language } from "../../language.ts";
import { copy } from "./copy.ts";

// Only the texts of react-admin that these pages use. A real app would install a language pack.
const zh: Record<string, string> = {
  "resources.orders.name": "订单",
  "resources.customers.name": "客户",
  ...Object.fromEntries(
    ["orders", "customers"].flatMap((resource) =>
      Object.entries(copy.fields).map(([name, text]) => [
        `resources.${resource}.fields.${name}`,
        text,
      ]),
    ),
  ),
  "ra.action.add_filter": "添加筛选",
  "ra.action.clear_input_value": "清空",
  "ra.action.close_menu": "收起菜单",
  "ra.action.close": "关闭",
  "ra.action.create": "新建",
  "ra.action.delete": "删除",
  "ra.action.edit": "编辑",
  "ra.action.export": "导出",
  "ra.action.open": "打开",
  "ra.action.open_menu": "展开菜单",
  "ra.action.refresh": "刷新",
  "ra.action.save": "保存",
  "ra.action.search": "搜索",
  "ra.action.sort": "排序",
  "ra.action.toggle_theme": "切换明暗主题",
  "ra.action.undo": "撤销",
  "ra.input.password.toggle_hidden": "显示",
  "ra.input.password.toggle_visible": "隐藏",
  "ra.message.invalid_form": "表单有误，请检查。",
  "ra.navigation.clear_filters": "清除筛选",
  "ra.navigation.next": "下一页",
  "ra.navigation.no_filtered_results": "没有符合筛选条件的%{name}。",
  "ra.navigation.page": "第 %{page} 页",
  "ra.navigation.page_range_info": "第 %{offsetBegin}–%{offsetEnd} 条，共 %{total} 条",
  "ra.navigation.page_rows_per_page": "每页行数：",
  "ra.navigation.previous": "上一页",
  "ra.navigation.skip_nav": "跳到正文",
  "ra.notification.created": "已新建",
  "ra.notification.deleted": "已删除 %{smart_count} 条",
  "ra.notification.item_doesnt_exist": "这条记录不存在",
  "ra.notification.updated": "已更新 %{smart_count} 条",
  "ra.page.create": "新建%{name}",
  "ra.page.edit": "%{name} %{recordRepresentation}",
  "ra.page.show": "%{name} %{recordRepresentation}",
  "ra.sort.ASC": "升序",
  "ra.sort.DESC": "降序",
  "ra.sort.sort_by": "按%{field}%{order}排列",
  "ra.validation.required": "必填",
};

const chinese: I18nProvider = {
  ...defaultI18nProvider,
  getLocale: () => "zh",
  translate: (key, options) =>
    zh[key]?.replace(/%\{(\w+)\}/g, (_, name: string) => String(options[name])) ??
    defaultI18nProvider.translate(key, options),
};

export const i18nProvider = { en: defaultI18nProvider, zh: chinese }[language];
