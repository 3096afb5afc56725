// QR Code generator: encoding data of several lengths, with the choice of the best mask.
#include "../inputs.h"
#include "qrcodegen.hpp"

int main()
{
    using qrcodegen::QrCode;
    for (unsigned length = 40; length < 700; length += 90) {
        std::vector<uint8_t> data(length);
        for (uint8_t &byte : data)
            byte = below(256);
        const QrCode code = QrCode::encodeBinary(data, QrCode::Ecc::MEDIUM);
        for (int y = 0; y < code.getSize(); y++)
            for (int x = 0; x < code.getSize(); x++)
                note(code.getModule(x, y));
    }
    return finish();
}
