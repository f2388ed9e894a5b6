import { expect } from '@playwright/test';
import { test } from './fixtures';
import { HomePage } from './home-page';
import { LoginPage } from './login-page';
import { OrdersPage } from './orders-page';
import { StockPage } from './stock-page';

test.describe('signed out', () => {
  test.use({ storageState: { cookies: [], origins: [] } });

  test('LoginPage opens', async ({ page }) => {
    const loginPage = new LoginPage(page);
    await loginPage.goto();
    await expect(loginPage.heading).toBeVisible();
    await expect(loginPage.userNameInput).toBeVisible();
  });
});

test('HomePage opens', async ({ page }) => {
  const homePage = new HomePage(page);
  await homePage.goto();
  await expect(homePage.heading).toBeVisible();
});

test('OrdersPage opens', async ({ page }) => {
  const ordersPage = new OrdersPage(page);
  await ordersPage.goto();
  await expect(ordersPage.heading).toBeVisible();
});

test('StockPage opens', async ({ page }) => {
  const stockPage = new StockPage(page);
  await stockPage.goto();
  await expect(stockPage.heading).toBeVisible();
});
