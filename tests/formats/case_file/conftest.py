import pytest

from tests.formats.case_file.files import PICTURES, REVOLVER, WIDOW


@pytest.fixture
def stocked(table):
    table.do("stock_weapons", weapons=[REVOLVER])
    return table


@pytest.fixture
def widow(stocked):
    stocked.do("import_case", text=WIDOW, pictures=PICTURES)
    return stocked
