import errno
from uuid import uuid4

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage


class CutShort(ContentFile):
    def chunks(self):
        yield b"half"
        raise OSError(errno.ENOSPC, "No space left on device")


def test_a_file_that_is_cut_short_leaves_nothing_under_its_name():
    name = f"attachments/{uuid4()}"
    with pytest.raises(OSError, match="No space"):
        default_storage.save(name, CutShort(b""))
    assert not default_storage.exists(name)

    assert default_storage.save(name, ContentFile(b"whole")) == name
    with default_storage.open(name) as file:
        assert file.read() == b"whole"
