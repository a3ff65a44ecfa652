"""The smallest workbooks that a spreadsheet would open. A sheet whose name ends in ! is hidden."""

import io
import zipfile
from html import escape
from string import ascii_uppercase

_XL = "http://schemas.openxmlformats.org"
_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def _zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def _xlsx_cell(at, value):
    if isinstance(value, str):
        return f'<c r="{at}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return f'<c r="{at}" t="{"b" if isinstance(value, bool) else "n"}"><v>{value + 0}</v></c>'


def xlsx(sheets, *, far="", hides_a_row=False):
    parts, listed, links = {}, "", ""
    for n, (name, rows) in enumerate(sheets.items(), 1):
        data = "".join(
            f'<row r="{r}" hidden="{int(hides_a_row and r == len(rows))}">'
            + "".join(_xlsx_cell(f"{c}{r}", v) for c, v in zip(ascii_uppercase, row, strict=False))
            + "</row>"
            for r, row in enumerate(rows, 1)
        )
        data += f"<row>{_xlsx_cell(far, 1)}</row>" if far else ""
        parts[f"xl/worksheets/{n}.xml"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
        state = "hidden" if name.endswith("!") else "visible"
        listed += f'<sheet name="{name}" sheetId="{n}" state="{state}" r:id="r{n}"/>'
        kind = f"{_XL}/officeDocument/2006/relationships/worksheet"
        links += f'<Relationship Id="r{n}" Type="{kind}" Target="worksheets/{n}.xml"/>'
    kinds = f"{_XL}/officeDocument/2006/relationships"
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="{kinds}"><sheets>{listed}</sheets></workbook>'
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    root = f'<Relationship Id="r" Type="{kinds}/officeDocument" Target="xl/workbook.xml"/>'
    return _zipped(parts | {"_rels/.rels": f"<Relationships>{root}</Relationships>"})


def _ods_cell(value):
    if isinstance(value, bool):
        kind = f'"boolean" office:boolean-value="{str(value).lower()}"'
    else:
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    text = f"<text:p>{escape(str(value))}</text:p>"
    return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"


def ods(sheets, *, repeats=1, hides_a_row=False):
    row = f'<table:table-row table:number-rows-repeated="{repeats}"'
    row += ' table:visibility="collapse">' if hides_a_row else ">"
    tables = "".join(
        f'<table:table table:name="{name}" table:style-name="{"off" if "!" in name else "on"}">'
        + "".join(f"{row}{''.join(map(_ods_cell, cells))}</table:table-row>" for cells in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    spaces = " ".join(f'xmlns:{s}="{_ODF}:{s}:1.0"' for s in ("office", "table", "text", "style"))
    content = (
        f"<office:document-content {spaces}><office:automatic-styles>"
        '<style:style style:name="off" style:family="table">'
        '<style:table-properties table:display="false"/></style:style></office:automatic-styles>'
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
        "</office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return _zipped({"mimetype": kind, "META-INF/manifest.xml": "<a/>", "content.xml": content})
