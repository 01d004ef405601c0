"""The column that names a row."""

from tieout.onboarding.draft.model import Commented, ProjectDraft
from tieout.onboarding.draft.names import join_words, names_of


def find_labels(draft: ProjectDraft) -> None:
    for table in draft.tables.values():
        columns = [column for column in table.open_columns() if column.kind == "text"]
        texts = {
            name.replace(" ", ""): column.name
            for column in reversed(columns)
            for name in (*names_of(column), table.short_name(column.name))
        }
        noun = join_words(table.noun).replace(" ", "")
        endings = ("name", "title", "fullname", "名称", "姓名", "名", "标题")
        wanted = [start + ending for start in (noun, table.noun[-1], "") for ending in endings]
        stems = [f"{noun[:length]}name" for length in range(len(noun), 2, -1)]  # cust_name
        if label := next((texts[name] for name in (*wanted, noun, *stems, "label") if name in texts), None):
            table.label, table.entries["label"] = label, Commented(label, "naming_semantic")
