import { language } from "../../language.ts";

const en = {
  title: "Contacts",
  name: "Name",
  email: "Email",
  kind: "Kind",
  person: "Person",
  company: "Company",
  taxId: "Tax ID",
  newsletter: "Newsletter",
  save: "Save",
  required: (label: string): string => `${label} is required`,
  taken: (owner: string): string => `${owner} already has this address`,
  saved: (name: string): string => `Saved ${name}`,
  editTool: "Edit a contact. A company also has a taxId.",
};

const zh: typeof en = {
  title: "联系人",
  name: "名称",
  email: "电子邮件",
  kind: "类型",
  person: "个人",
  company: "公司",
  taxId: "税号",
  newsletter: "订阅简报",
  save: "保存",
  required: (label) => `请填写${label}`,
  taken: (owner) => `${owner} 已在使用这个地址`,
  saved: (name) => `已保存 ${name}`,
  editTool: "编辑一位联系人。公司还有 taxId。",
};

export const copy = { en, zh }[language];
