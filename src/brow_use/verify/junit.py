"""Writes a verification's result as JUnit XML, with a suite for each class."""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from brow_use.text.labels import one_line
from brow_use.verify.report import VerifyReport
from brow_use.workspace.files import write_atomic

_COUNTED = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def write_junit(report: VerifyReport, path: Path) -> None:
    root, suites = Element("testsuites", name="brow-use verify"), dict[tuple[str, str], Element]()

    def case(file: str, suite: str, name: str) -> Element:
        if (file, suite) not in suites:
            suites[file, suite] = SubElement(root, "testsuite", name=suite, file=file)
        return SubElement(suites[file, suite], "testcase", classname=suite, name=name, file=file)

    for check in report.checks:
        entry = case(report.workspace.relative(check.file.path), check.class_name, check.member.name)
        entry.set("line", str(check.line))
        if check.status == "failed":
            _outcome(entry, "failure", check.reason).text = "\n".join(map(one_line, report.lines_of(check)))
        elif check.status == "unchecked":
            _outcome(entry, "skipped", check.reason)
    for file, problem in report.unparsed.items():
        _outcome(case(file, file, "parses"), "error", problem)
    if report.stopped:
        _outcome(case("", "verify", "runs to its end"), "error", report.stopped)
    for holder in (root, *suites.values()):
        holder.set("tests", str(len(holder.findall(".//testcase"))))
        for attribute, tag in _COUNTED.items():
            holder.set(attribute, str(len(holder.findall(f".//{tag}"))))
    indent(root)
    write_atomic(path, tostring(root, "utf-8", xml_declaration=True) + b"\n")


def _outcome(case: Element, tag: str, message: str) -> Element:
    # XML 1.0 cannot hold control characters, which a page's text may have.
    return SubElement(case, tag, message=one_line(message))
