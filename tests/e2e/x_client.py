"""Another program on the test's own X server, for what xdotool cannot do."""

import ctypes
from ctypes import byref, c_char_p, c_int, c_ulong, c_void_p

XI_ADD_MASTER = 1
XI_ALL_MASTER_DEVICES = 1


class AddMaster(ctypes.Structure):
    _fields_ = [("type", c_int), ("name", c_char_p), ("send_core", c_int), ("enable", c_int)]


class DeviceInfo(ctypes.Structure):
    _fields_ = [
        ("id", c_int),
        ("name", c_char_p),
        ("use", c_int),
        ("attachment", c_int),
        ("enabled", c_int),
        ("class_count", c_int),
        ("classes", c_void_p),
    ]


class XClient:
    def __init__(self, display_name):
        self.x11 = ctypes.CDLL("libX11.so.6")
        self.xinput = ctypes.CDLL("libXi.so.6")
        self.xtest = ctypes.CDLL("libXtst.so.6")
        self.x11.XOpenDisplay.restype = c_void_p
        self.xinput.XIQueryDevice.restype = ctypes.POINTER(DeviceInfo)
        self.display = c_void_p(self.x11.XOpenDisplay(display_name.encode()))
        assert self.display

    def close(self):
        self.x11.XCloseDisplay(self.display)

    def call(self, function, *arguments):
        result = function(self.display, *arguments)
        self.x11.XSync(self.display, 0)
        return result

    def create_window(self, x, y, width, height):
        root = c_ulong(self.call(self.x11.XDefaultRootWindow))
        white = c_ulong(0xFFFFFF)
        window = self.call(self.x11.XCreateSimpleWindow, root, x, y, width, height, 0, white, white)
        self.call(self.x11.XMapWindow, c_ulong(window))
        return window

    def destroy_window(self, window):
        self.call(self.x11.XDestroyWindow, c_ulong(window))

    def add_pointer(self, name):
        """Makes a master pointer, which `move` and `click` then use."""
        self.call(self.xinput.XIQueryVersion, byref(c_int(2)), byref(c_int(2)))
        change = AddMaster(XI_ADD_MASTER, name.encode(), 1, 1)
        self.call(self.xinput.XIChangeHierarchy, byref(change), 1)

        count = c_int()
        devices = self.call(self.xinput.XIQueryDevice, XI_ALL_MASTER_DEVICES, byref(count))
        ids = {device.name.decode(): device.id for device in devices[: count.value]}
        self.call(self.xinput.XISetClientPointer, c_ulong(0), ids[f"{name} pointer"])

    def move(self, x, y):
        self.call(self.xtest.XTestFakeRelativeMotionEvent, x, y, c_ulong(0))

    def click(self, button):
        for is_down in (1, 0):
            self.call(self.xtest.XTestFakeButtonEvent, button, is_down, c_ulong(0))
