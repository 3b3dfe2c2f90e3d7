#include "ui/text/service.h"

#include "cirrate/service.h"
#include "ui/locale/locale.h"
#include "ui/text/typesetter.h"

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)desc;
    (void)error;

    cir_typesetter_init(data, context);
    return true;
}

static void destroy(CirContext *context, void *data)
{
    (void)context;
    cir_typesetter_free(data);
}

static void refresh(CirContext *context, void *data)
{
    cir_typesetter_refresh(data, cir_locale_code(context));
}

static const CirService text_service = {
    .name = "text",
    .size = sizeof(CirTypesetter),
    .create = create,
    .destroy = destroy,
    .between_ticks = refresh,
};

CirTypesetter *cir_typesetter(CirContext *context)
{
    return cir_service_data(context, &text_service);
}

const CirModule cir_text_module = {
    .name = "text",
    .services = CIR_ALL(CirService, &text_service),
    .variables = CIR_ALL(CirVariableDesc, &cir_fallback_font_variable),
};
