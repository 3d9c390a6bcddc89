from tests.formats.case_file.conftest import stocked, widow

__all__ = ["stocked", "widow"]
